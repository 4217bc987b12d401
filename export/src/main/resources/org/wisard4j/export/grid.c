/* Bits run probe by probe, and within a probe over the points of a grid. Outside the image, a pixel is 0. */
$_LOCAL int $_bit(const $_row *row, int32_t position) {
    int32_t probe = position / $_POINTS, point = position % $_POINTS;
    int32_t y = point / $_POINTS_WIDE * $_STRIDE, x = point % $_POINTS_WIDE * $_STRIDE;
    int32_t lead = $_pixel(row, (y * $_WIDE + x) * $_CHANNELS + $_channel(probe)) - $_margin(probe);
    if (lead <= 0) {
        return 0;
    }
    int32_t other = $_other_channel(probe);
    y += $_down(probe);
    x += $_right(probe);
    if (other < 0 || y < 0 || y >= $_HIGH || x < 0 || x >= $_WIDE) {
        return 1;
    }
    return lead > $_pixel(row, (y * $_WIDE + x) * $_CHANNELS + other);
}
