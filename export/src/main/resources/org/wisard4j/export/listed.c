/* The next bits of the cells. */
$_LOCAL $_address $_read(uint32_t *at, int width) {
    $_address value = $_field($_cells, *at, width < 32 ? width : 32);
#if $_LONGEST_TUPLE > 32
    if (width > 32) {
        value |= ($_address)$_field($_cells, *at + 32, width - 32) << 32;
    }
#endif
    *at += (uint32_t)width;
    return value;
}

/* A number up to `most`, whose top bit is left out where the lower ones decide it. */
$_LOCAL $_address $_read_up_to(uint32_t *at, $_address most) {
    int width = 0;
    if (most == 0) {
        return 0;
    }
    for ($_address rest = most; rest > 1; rest >>= 1) {
        width++;
    }
    $_address value = $_read(at, width), top = ($_address)1 << width;
    return (value | top) <= most && $_read(at, 1) ? value | top : value;
}

/* Reads a list of outputs, adds `vote` to each, and returns where the list ends. */
$_LOCAL uint32_t $_read_voters(uint32_t at, $_total *sums, int32_t outputs, int vote) {
    int32_t next = 0;
    do {
        next += (int32_t)$_read_up_to(&at, ($_address)(outputs - 1 - next));
        sums[next] = ($_total)(sums[next] + vote);
        next++;
    } while (next < outputs && $_read(&at, 1));
    return at;
}

$_LOCAL $_address $_first_address(int32_t chunk, int size) {
    uint32_t at = (uint32_t)$_chunk_start(chunk);
    return $_read(&at, size);
}

/*
 * A RAM lists its addresses in chunks. A chunk has its first address and its length, and then the other addresses in
 * binary interpolative code: the middle one, the lower half, the middle one's voters, the upper half.
 */
$_LOCAL void $_vote(int32_t ram, int size, $_address address, $_total *sums, int32_t outputs) {
    struct {
        $_address middle, highest;
        int above;
    } waiting[$_CHUNK_BITS];
    int32_t first = $_first_chunk(ram), next = first;
    $_address highest = ($_address)-1 >> ((int)sizeof address * 8 - size);
    for (int32_t end = $_first_chunk(ram + 1); next < end;) {
        int32_t chunk = next + (end - next) / 2;
        $_address start = $_first_address(chunk, size);
        if (start <= address) {
            next = chunk + 1;
        } else {
            end = chunk;
            highest = start - 1;
        }
    }
    if (next == first) {
        return;
    }
    uint32_t at = (uint32_t)$_chunk_start(next - 1), voters = at;
    $_address reached = $_read(&at, size);
    for (int count = (int)$_read(&at, $_CHUNK_BITS), depth = 0; reached <= address;) {
        if (!$_read(&at, 1)) {
            voters = at;
            at = $_read_voters(at, sums, outputs, 0);
        }
        if (reached == address) {
            $_read_voters(voters, sums, outputs, 1);
            return;
        }
        for (; count > 0; count /= 2, depth++) {
            $_address lowest = reached + 1 + ($_address)(count / 2);
            waiting[depth].middle = lowest + $_read_up_to(&at, highest - reached - ($_address)count);
            waiting[depth].highest = highest;
            waiting[depth].above = count - 1 - count / 2;
            highest = waiting[depth].middle - 1;
        }
        if (depth-- == 0) {
            return;
        }
        reached = waiting[depth].middle;
        highest = waiting[depth].highest;
        count = waiting[depth].above;
    }
}
