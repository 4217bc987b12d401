$_LOCAL void $_vote(int32_t ram, int size, $_address address, $_total *sums, int32_t outputs) {
    int width = (int)$_vote_bits(ram);
    int32_t lowest = $_lowest(ram), unit = $_unit(ram);
    uint32_t at = (uint32_t)$_first_cell(ram) + (uint32_t)address * (uint32_t)(outputs * width);
    (void)size;
    for (int32_t output = 0; output < outputs; output++, at += (uint32_t)width) {
        sums[output] = ($_total)(sums[output] + lowest + unit * (int32_t)$_field($_cells, at, width));
    }
}
