/* The sum of a row's votes, in whole numbers alone. The prediction is $_BIAS + sum * $_SCALE. */
$_LOCAL $_total $_sum(const $_input *values) {
    $_row row;
    $_total sum;
    $_load(&row, values);
    $_add_votes(&row, &sum);
    return sum;
}

/* The predicted number for a row. */
$_LOCAL double $_predict(const $_input *values) {
    /* Stored, so that no compiler fuses it with the addition, which would round differently. */
    volatile double product = (double)$_sum(values) * $_SCALE;
    return $_BIAS + product;
}
