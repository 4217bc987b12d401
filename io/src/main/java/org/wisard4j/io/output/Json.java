package org.wisard4j.io.output;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.StringWriter;
import java.io.Writer;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.wisard4j.WisardException;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.PrettyPrinter;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.io.NumberOutput;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;

/**
 * JSON as plain Java values: maps in their order, lists, strings, numbers, booleans and null.
 *
 * <p>Writing also takes arrays, writes NaN and infinities as null, and anything else as its {@code toString()}.
 * Reading gives a {@code Long} for a whole number that fits one, and else a {@code Double}.
 */
public final class Json {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .disable(StreamWriteFeature.FLUSH_PASSED_TO_STREAM)
            .build();

    private Json() {}

    /** A string that needs no escapes, such as Base64. It is written without a look at its characters. */
    @SuppressWarnings("ArrayRecordComponent")
    public record PlainText(byte[] ascii) {
        @Override
        public String toString() {
            return new String(ascii, StandardCharsets.US_ASCII);
        }
    }

    /** The value on one line. */
    public static String write(@Nullable Object value) {
        StringWriter text = new StringWriter();
        generate(value, text, ObjectWriteContext.empty());
        return text.toString();
    }

    /** Writes the value on one line, and neither flushes nor closes {@code out}. */
    public static void write(@Nullable Object value, Writer out) throws IOException {
        try {
            generate(value, out, ObjectWriteContext.empty());
        } catch (JacksonIOException e) {
            throw e.getCause();
        }
    }

    /** The same in UTF-8. */
    public static void write(@Nullable Object value, OutputStream out) throws IOException {
        try (JsonGenerator json = FACTORY.createGenerator(ObjectWriteContext.empty(), out)) {
            emit(value, json);
        } catch (JacksonIOException e) {
            throw e.getCause();
        }
    }

    /** The value with one key a line. */
    public static String writeIndented(@Nullable Object value) {
        StringWriter text = new StringWriter();
        generate(value, text, new ObjectWriteContext.Base() {
            @Override
            public PrettyPrinter getPrettyPrinter() {
                return new DefaultPrettyPrinter(
                                Separators.createDefaultInstance().withObjectNameValueSpacing(Separators.Spacing.AFTER))
                        .withObjectIndenter(new DefaultIndenter("  ", "\n"));
            }
        });
        return text.toString();
    }

    /** The one value that {@code text} holds; anything else is a {@link WisardException}. */
    public static @Nullable Object read(String text) {
        return parse(() -> FACTORY.createParser(ObjectReadContext.empty(), text));
    }

    /** The same from a stream, which stays open. */
    public static @Nullable Object read(InputStream bytes) throws IOException {
        try {
            return parse(() -> FACTORY.createParser(ObjectReadContext.empty(), bytes));
        } catch (JacksonIOException e) {
            throw e.getCause();
        }
    }

    /** The same for a {@code reader} that takes the tokens itself, from the value's first to its last. */
    public static <T> T stream(byte[] bytes, Function<JsonParser, T> reader) {
        return parse(() -> FACTORY.createParser(ObjectReadContext.empty(), bytes), reader);
    }

    private static void generate(@Nullable Object value, Writer out, ObjectWriteContext context) {
        try (JsonGenerator json = FACTORY.createGenerator(context, out)) {
            emit(value, json);
        }
    }

    private static void emit(@Nullable Object value, JsonGenerator json) {
        if (value == null) {
            json.writeNull();
        } else if (value instanceof Map<?, ?> map) {
            json.writeStartObject();
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                emit(entry.getValue(), json.writeName(String.valueOf(entry.getKey())));
            }
            json.writeEndObject();
        } else if (value instanceof Collection<?> items) {
            json.writeStartArray();
            for (Object item : items) {
                emit(item, json);
            }
            json.writeEndArray();
        } else if (value instanceof int[] numbers) {
            json.writeArray(numbers, 0, numbers.length);
        } else if (value instanceof PlainText text && json.streamWriteOutputTarget() instanceof OutputStream) {
            json.writeRawUTF8String(text.ascii(), 0, text.ascii().length);
        } else if (value.getClass().isArray()) {
            json.writeStartArray();
            for (int i = 0; i < Array.getLength(value); i++) {
                emit(Array.get(value, i), json);
            }
            json.writeEndArray();
        } else if (value instanceof Boolean truth) {
            json.writeBoolean(truth);
        } else if (value instanceof Double number) {
            json.writeNumber(Double.isFinite(number) ? NumberOutput.toString(number, true) : "null");
        } else if (value instanceof Number number) {
            boolean exact = number instanceof BigDecimal || number instanceof BigInteger;
            json.writeNumber(exact || Double.isFinite(number.doubleValue()) ? number.toString() : "null");
        } else {
            json.writeString(value.toString());
        }
    }

    private static @Nullable Object parse(Supplier<JsonParser> parser) {
        return parse(parser, json -> Optional.ofNullable(value(json))).orElse(null);
    }

    private static <T> T parse(Supplier<JsonParser> parser, Function<JsonParser, T> reader) {
        try (JsonParser json = parser.get()) {
            if (json.nextToken() == null) {
                throw new WisardException("not valid JSON: there is no value");
            }
            T value = reader.apply(json);
            if (json.nextToken() != null) {
                throw new WisardException("not valid JSON: more follows the first value");
            }
            return value;
        } catch (JacksonIOException e) {
            throw e;
        } catch (JacksonException e) {
            throw new WisardException(describe(e), e);
        }
    }

    /** The parser's complaint on one line. */
    public static String describe(JacksonException e) {
        String place = e.getLocation() == null
                ? ""
                : " at line " + e.getLocation().getLineNr() + ", column "
                        + e.getLocation().getColumnNr();
        return "not valid JSON" + place + ": "
                + String.valueOf(e.getOriginalMessage()).replaceFirst("(?s)( \\(start marker| \\(for |\n).*", "");
    }

    private static @Nullable Object value(JsonParser json) {
        switch (json.currentToken()) {
            case START_OBJECT -> {
                Map<String, @Nullable Object> map = new LinkedHashMap<>();
                for (String key = json.nextName(); key != null; key = json.nextName()) {
                    json.nextToken();
                    map.put(key, value(json));
                }
                return map;
            }
            case START_ARRAY -> {
                List<@Nullable Object> list = new ArrayList<>();
                while (json.nextToken() != JsonToken.END_ARRAY) {
                    list.add(value(json));
                }
                return list;
            }
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> {
                JsonParser.NumberType type = json.getNumberType();
                if (type == JsonParser.NumberType.INT || type == JsonParser.NumberType.LONG) {
                    return json.getLongValue();
                }
                return json.getDoubleValue();
            }
            case VALUE_TRUE, VALUE_FALSE -> {
                return json.getBooleanValue();
            }
            case VALUE_NULL -> {
                return null;
            }
            default -> {
                return json.getString();
            }
        }
    }
}
