/* Adds up the votes of all RAMs, each read once at every offset. */
$_LOCAL void $_add_votes(const $_row *row, $_total *sums) {
    int32_t ram = 0, first = 0;
    for (int32_t output = 0; output < $_OUTPUTS; output++) {
        sums[output] = ($_total)$_start(output);
    }
    for (int32_t group = 0; group < $_GROUPS; group++) {
        for (int32_t end = $_first_ram(group + 1); ram < end; ram++) {
            int size = (int)$_tuple_size(ram);
            for (int32_t read = 0; read < $_READS; read++) {
                int32_t offset = $_offset(read);
                $_address address = 0;
                for (int i = 0; i < size; i++) {
#if $_LONGEST_TUPLE > 64
                    if (i % 64 == 0) {
                        address = $_mix(address);
                    }
#endif
                    address ^= ($_address)$_bit(row, $_position(first + i) + offset) << i % 64;
                }
                $_vote(ram, size < 64 ? size : 64, address, sums + $_first_output(group), $_output_count(group));
            }
            first += size;
        }
    }
}
