/* An output's lot in a draw: a hash of the row and the label, with its sign bit turned over. */
$_LOCAL uint64_t $_ticket(uint64_t hash, int32_t output) {
    int32_t label = $_label(output);
    for (int32_t at = $_first_letter(label), end = $_first_letter(label + 1); at < end; at++) {
        hash = $_combine(hash, (uint64_t)$_letter(at));
    }
    return hash ^ UINT64_C(1) << 63;
}

/* Whether an output wins a tie against an earlier one. */
$_LOCAL int $_wins_tie(const $_row *row, int32_t output, int32_t earlier) {
    uint64_t hash = $_SEED;
    for (int32_t position = 0; position < $_BITS; position++) {
        hash = (hash + (uint64_t)$_bit(row, position) + 1) * $_GOLDEN;
        hash = hash << 29 | hash >> 35;
    }
    return $_ticket(hash, output) > $_ticket(hash, earlier);
}
