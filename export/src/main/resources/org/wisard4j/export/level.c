enum { $_unusual = 256, $_absent = 512, $_above = 1024 };

/* How many of a scale's thresholds a number is above, where they are steps in a decimal unit, seven bits to a byte. */
$_LOCAL int $_decimal_level(double number, int32_t scale, int count) {
    double in_one = $_units_in_one(scale);
    int32_t units = $_first_units(scale), at = $_first_step(scale);
    /* Only a threshold close to the number is worth a division. */
    double surely_passed = number * in_one - 1;
    int level = 0;
    while ((units < surely_passed || number > units / in_one) && ++level < count) {
        uint32_t step = 0, byte = 128;
        for (int shift = 0; byte >= 128; shift += 7, at++) {
            byte = $_BYTE(&$_steps[at]);
            step |= (byte & 127) << shift;
        }
        units += (int32_t)step;
    }
    return level;
}

/* A number's level among `count` thresholds, with its flags. Outside the range it falls with the distance. */
$_LOCAL int $_level_of(double number, int32_t scale, int32_t first, int count) {
    double low = $_low(scale), high = $_high(scale), span = high - low;
    int level = 0, levels = 1;
    if (number != number) {
        return count / 2 + $_unusual + $_absent;
    }
    if (number >= low && number <= high) {
        if ($_units_in_one(scale) > 0) {
            return $_decimal_level(number, scale, count);
        }
        while (level < count && number > $_real_threshold(first + level)) {
            level++;
        }
        return level;
    }
    while (levels <= count) {
        levels *= 2;
    }
    level = (int)(span / (span + (number > high ? number - high : low - number)) * (levels - 0.5));
    return level + $_unusual + (number > high ? $_above : 0);
}

/* A test is a power of two, which is the digit to take, plus what is added to the level first; or it picks a flag. */
$_LOCAL int $_level_bit(int level, int count, int test) {
    int digit = 256;
    if (test == 0 || test == $_absent) {
        return (level & (test == 0 ? (int)$_unusual : test)) != 0;
    }
    while (digit > test) {
        digit /= 2;
    }
    if ((level & ($_unusual | $_absent)) == $_unusual && digit > count && digit / 2 <= count) {
        return level >= $_above;
    }
    return ((level % 256 + test - digit) & digit) != 0;
}
