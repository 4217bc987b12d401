typedef struct {
    uint8_t bits[($_BITS + 7) / 8];
} $_row;

$_LOCAL int $_bit(const $_row *row, int32_t position) {
    return row->bits[position >> 3] >> (position & 7) & 1;
}

/* Turns values into bits, part by part. A part reads a column, or the next sum if its column is below 0. */
$_LOCAL void $_load($_row *row, const $_input *values) {
    enum { thresholds, category, hash, level_digits };
    struct {
        int32_t position, threshold, real_threshold, sum, scale, test;
    } next;
    uint8_t byte = 0;
    next.position = next.threshold = next.real_threshold = next.sum = next.scale = next.test = 0;
    for (int32_t part = 0; part < $_PARTS; part++) {
        int32_t kind = $_kind(part), column = $_column(part), size = $_size(part);
        int32_t missing_level = $_missing_level(part), from = 0, to = 0;
        $_input value = values[column < 0 ? 0 : column];
        int missing = $_IS_MISSING(value);
#if $_HAS_SUMS
        double number = column < 0 ? $_weigh(values, next.sum++) : (double)value;
        missing = number != number;
        if (kind == thresholds && column < 0) {
            while (to < size && number > $_real_threshold(next.real_threshold + to)) {
                to++;
            }
            next.real_threshold += size;
        }
#elif $_HAS_LEVELS
        double number = (double)value;
#endif
#if $_HAS_LEVELS
        int level = 0, count = 0;
        if (kind == level_digits) {
            count = (int)$_threshold_count(next.scale);
            level = $_level_of(number, next.scale, next.real_threshold, count);
            next.real_threshold += $_units_in_one(next.scale++) > 0 ? 0 : count;
        }
#endif
        if (kind == thresholds && column >= 0) {
            while (to < size && value > $_threshold(next.threshold + to)) {
                to++;
            }
            next.threshold += size;
        }
        if (kind == category) {
            while (from < size - missing && value != ($_input)from) {
                from++;
            }
            to = from + 1;
        } else if (missing) {
            to = missing_level;
        }
        for (int32_t i = 0; i < size + (missing_level >= 0); i++, next.position++) {
            int bit = i < size ? i >= from && i < to : missing;
#if $_HAS_HASHES
            if (kind == hash) {
                bit = missing ? i == size - 1 : (int)((uint64_t)(int64_t)value >> i & 1);
            }
#endif
#if $_HAS_LEVELS
            if (kind == level_digits) {
                bit = $_level_bit(level, count, (int)$_test(next.test++));
            }
#endif
            byte = (uint8_t)((next.position & 7 ? byte : 0) | bit << (next.position & 7));
            row->bits[next.position >> 3] = byte;
        }
    }
}
