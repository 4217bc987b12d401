/* What a row holds for a category, spelled in UTF-8 as listed above. The empty text is a missing value. */
$_LOCAL $_input $_category(int32_t column, const char *text) {
    int32_t place = 0;
#if $_HAS_HASHES
    if ($_hash_bits(column) > 0) {
        return $_hash_category(column, text);
    }
#endif
    for (int32_t at = $_first_name(column), end = $_first_name(column + 1); at < end; place++) {
        const char *letter = text;
        int same = 1;
        for (uint8_t own = 1; own != 0; at++) {
            own = $_BYTE(&$_names[at]);
            same = same && own == (uint8_t)*letter++;
        }
        if (same) {
            break;
        }
    }
    return ($_input)place;
}
