/* Whether an output wins a tie against an earlier one. */
$_LOCAL int $_wins_tie(const $_row *row, int32_t output, int32_t earlier) {
    (void)row;
    return $_rank(output) < $_rank(earlier);
}
