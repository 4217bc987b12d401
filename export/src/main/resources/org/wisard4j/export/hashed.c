/*
 * What a row holds for a category, spelled in UTF-8: the bits of its hash. The empty text is a missing value. Unless the
 * column is exact, case, spaces, underscores and a last full stop do not count; give letters beyond ASCII in lower case.
 */
$_LOCAL $_input $_hash_category(int32_t column, const char *text) {
    const uint8_t *next = (const uint8_t *)text;
    int loose = !$_is_exact(column) && next[0] != 0 && next[1] != 0;
    uint64_t hash = 0, before_stop = 0, missing = UINT64_C(1) << $_hash_bits(column);
    uint32_t last = 0;
    while (*next != 0) {
        uint32_t letter = *next++;
        if (letter >= 0xC0) {
            letter &= letter >= 0xF0 ? 0x07 : letter >= 0xE0 ? 0x0F : 0x1F;
            while ((*next & 0xC0) == 0x80) {
                letter = letter << 6 | (*next++ & 0x3F);
            }
        }
        if (loose && (letter == ' ' || letter == '_')) {
            continue;
        }
        before_stop = hash;
        last = letter;
        if (letter > 0xFFFF) {
            /* The library hashes UTF-16, in which this letter is a pair. */
            hash = $_combine(hash, 0xD7C0 + (letter >> 10));
            letter = 0xDC00 + (letter & 0x3FF);
        }
        hash = $_combine(hash, loose && letter >= 'A' && letter <= 'Z' ? letter + ('a' - 'A') : letter);
    }
    return ($_input)(*text == 0 ? missing : (loose && last == '.' ? before_stop : hash) & (missing - 1));
}
