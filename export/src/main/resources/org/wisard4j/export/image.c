/* An image's bits are worked out as they are read, so they take no RAM. */
typedef struct {
    const $_input *pixels;
} $_row;

$_LOCAL void $_load($_row *row, const $_input *pixels) {
    row->pixels = pixels;
}

#if $_BLUR
$_LOCAL int32_t $_within(int32_t place, int32_t side) {
    return place < 0 ? 0 : place < side ? place : side - 1;
}

/* The rounded mean around a pixel: along lines, and then across them. */
$_LOCAL int $_pixel(const $_row *row, int32_t index) {
    int32_t sum = $_BLUR;
    for (int32_t down = -$_BLUR; down <= $_BLUR; down++) {
        int32_t y = $_within(index / $_CHANNELS / $_WIDE + down, $_HIGH), line = $_BLUR;
        for (int32_t right = -$_BLUR; right <= $_BLUR; right++) {
            int32_t x = $_within(index / $_CHANNELS % $_WIDE + right, $_WIDE);
            line += row->pixels[(y * $_WIDE + x) * $_CHANNELS + index % $_CHANNELS];
        }
        sum += line / (2 * $_BLUR + 1);
    }
    return (int)(sum / (2 * $_BLUR + 1));
}
#else
$_LOCAL int $_pixel(const $_row *row, int32_t index) {
    return row->pixels[index];
}
#endif
