package org.wisard4j.io.wisardpkg;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.wisard4j.WisardException;

/** A JSON value that knows where it is, so that a wrong one is named in the error. Null is a missing value. */
final class Node {
    private final @Nullable Object value;
    private final String place;

    Node(@Nullable Object value) {
        this(value, "");
    }

    private Node(@Nullable Object value, String place) {
        this.value = value;
        this.place = place;
    }

    boolean exists() {
        return value != null;
    }

    /** Whether this is an object with the key, even if its value is null. */
    boolean has(String key) {
        return value instanceof Map<?, ?> map && map.containsKey(key);
    }

    /** A member of this object. Every member of a missing object is missing. */
    Node get(String key) {
        Object member = value == null ? null : as(Map.class, "an object").get(key);
        return new Node(member, place.isEmpty() ? key : place + "." + key);
    }

    /** The members of this object; none if it is missing. */
    Map<String, Node> members() {
        Map<String, Node> members = new LinkedHashMap<>();
        if (value != null) {
            for (Object key : as(Map.class, "an object").keySet()) {
                members.put(key.toString(), get(key.toString()));
            }
        }
        return members;
    }

    /** The items of this list; none if it is missing. */
    List<Node> items() {
        List<?> items = value == null ? List.of() : as(List.class, "a list");
        return IntStream.range(0, items.size())
                .mapToObj(index -> new Node(items.get(index), place + "[" + index + "]"))
                .toList();
    }

    String text() {
        return as(String.class, "a string");
    }

    double number() {
        return as(Number.class, "a number").doubleValue();
    }

    int integer() {
        double number = number();
        if (number != (int) number) {
            throw error("this must be a whole number up to " + Integer.MAX_VALUE + ", not " + value);
        }
        return (int) number;
    }

    int integer(int otherwise) {
        return exists() ? integer() : otherwise;
    }

    long whole(long otherwise) {
        return exists() ? as(Long.class, "a whole number") : otherwise;
    }

    boolean truth(boolean otherwise) {
        return exists() ? as(Boolean.class, "true or false") : otherwise;
    }

    int[] integers() {
        List<?> items = value == null ? List.of() : as(List.class, "a list");
        int[] numbers = new int[items.size()];
        for (int index = 0; index < numbers.length; index++) {
            if (!(items.get(index) instanceof Long number) || number != number.intValue()) {
                throw error("this must be a list of whole numbers");
            }
            numbers[index] = number.intValue();
        }
        return numbers;
    }

    WisardException error(String cause) {
        return new WisardException(place.isEmpty() ? cause : place + ": " + cause);
    }

    private <T> T as(Class<T> type, String description) {
        if (!type.isInstance(value)) {
            throw error(value == null ? "this is missing" : "this must be " + description);
        }
        return type.cast(value);
    }
}
