/* An output gets a vote if its bit is set in all of the entries that the address hashes to. */
$_LOCAL void $_vote(int32_t ram, int size, $_address address, $_total *sums, int32_t outputs) {
    uint64_t hash = $_mix(address + (uint64_t)(ram + 1) * $_GOLDEN);
    (void)size;
    for (int32_t output = 0; output < outputs; output++) {
        uint32_t first = (uint32_t)($_first_cell(ram) + output), fraction = (uint32_t)hash;
        int held = address != 0 || !$_IGNORE_ZERO;
        for (int i = 0; held && i < $_HASHES; i++, fraction += (uint32_t)(hash >> 32)) {
            uint32_t entry = (uint32_t)((uint64_t)fraction * $_ENTRIES >> 32);
            held = (int)$_field($_cells, first + entry * (uint32_t)outputs, 1);
        }
        sums[output] = ($_total)(sums[output] + held);
    }
}
