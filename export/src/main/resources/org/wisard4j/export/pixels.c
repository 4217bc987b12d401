$_LOCAL int $_bit(const $_row *row, int32_t position) {
    int32_t other = $_other(position);
    return $_pixel(row, $_tested(position)) > (other < 0 ? 0 : $_pixel(row, other)) + $_margin(position);
}
