/* Up to 32 bits of a table, from bit `at` on. */
$_LOCAL uint32_t $_field(const uint8_t *table, uint32_t at, int width) {
    const uint8_t *next = table + at / 8;
    uint32_t value = (uint32_t)$_BYTE(next) >> at % 8;
    for (int have = 8 - (int)(at % 8); have < width; have += 8) {
        next++;
        value |= (uint32_t)$_BYTE(next) << have;
    }
    return width < 32 ? value & (((uint32_t)1 << width) - 1) : value;
}

#define $_GOLDEN UINT64_C(0x9E3779B97F4A7C15)

/* The finaliser of SplitMix64. */
$_LOCAL uint64_t $_mix(uint64_t z) {
    z = (z ^ z >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    z = (z ^ z >> 27) * UINT64_C(0x94D049BB133111EB);
    return z ^ z >> 31;
}

/* The hash of a sequence that has `value` added to its end. */
$_LOCAL uint64_t $_combine(uint64_t hash, uint64_t value) {
    return $_mix(hash + $_GOLDEN + $_mix(value));
}

