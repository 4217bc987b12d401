package org.wisard4j.web.playground;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.wisard4j.WisardException;
import org.wisard4j.io.output.Json;
import org.wisard4j.web.http.Request;

/** A JSON object that the page sent, read with checks. */
record Fields(Map<?, ?> values) {
    /** Far more drawings than anyone makes by hand; it bounds the work of one request. */
    private static final int MOST_ITEMS = 5000;

    static Fields of(Request request) throws IOException {
        return object("the body", Json.read(new ByteArrayInputStream(request.body())));
    }

    boolean has(String name) {
        return values.get(name) != null;
    }

    int number(String name, int most) {
        if (values.get(name) instanceof Long number && number >= 0 && number <= most) {
            return number.intValue();
        }
        throw new WisardException(name + " must be a whole number from 0 to " + most);
    }

    String text(String name) {
        if (values.get(name) instanceof String text) {
            return text;
        }
        throw new WisardException(name + " must be text");
    }

    /** A string of zeros and ones. */
    byte[] bits(String name, int length) {
        String text = text(name);
        if (text.length() != length || !text.chars().allMatch(digit -> digit == '0' || digit == '1')) {
            throw new WisardException(name + " must be " + length + " zeros and ones");
        }
        byte[] bits = new byte[length];
        for (int i = 0; i < length; i++) {
            bits[i] = (byte) (text.charAt(i) - '0');
        }
        return bits;
    }

    List<Fields> list(String name) {
        if (values.get(name) instanceof List<?> items && items.size() <= MOST_ITEMS) {
            return items.stream().map(item -> object("each of " + name, item)).toList();
        }
        throw new WisardException(name + " must be a list of at most " + MOST_ITEMS + " items");
    }

    private static Fields object(String what, @Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            return new Fields(map);
        }
        throw new WisardException(what + " must be an object");
    }
}
