/* A weighted sum of columns. A term's base is taken from its value, or else stands in for a missing one. */
$_LOCAL double $_weigh(const $_input *values, int32_t sum) {
    double total = 0;
    for (int32_t term = $_first_term(sum), end = $_first_term(sum + 1); term < end; term++) {
        double value = (double)values[$_term_column(term)];
        int32_t base = $_term_base(term);
        if ($_is_centred(sum)) {
            value -= $_base(base);
            value = value - value == 0 ? value : 0;
        } else if (value != value && base >= 0) {
            value = $_base(base);
        }
        /* Stored, so that no compiler fuses it with the addition, which would round differently. */
        volatile double product = $_weight(term) * value;
        total += product;
    }
    return total;
}
