/* The answer for a row, as a place in $_labels. */
$_LOCAL int $_classify(const $_input *values) {
    $_row row;
    $_total sums[$_OUTPUTS];
    int32_t best = 0;
    $_load(&row, values);
    $_add_votes(&row, sums);
    for (int32_t output = 1; output < $_OUTPUTS; output++) {
        best = sums[output] > sums[best] ? output : best;
    }
    if ($_WITHOUT_VOTES >= 0 && sums[best] == 0) {
        return (int)$_WITHOUT_VOTES;
    }
    for (int32_t output = best + 1; output < $_OUTPUTS; output++) {
        best = sums[output] == sums[best] && $_wins_tie(&row, output, best) ? output : best;
    }
    return (int)$_label(best);
}
