package org.wisard4j.io.parquet;

import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.arrow.flatbuf.Duration;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.flatbuf.Timestamp;
import org.apache.arrow.flatbuf.Type;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/** What pandas, Polars and Arrow note in a footer because Parquet's own types cannot say it. */
final class FrameMetadata {
    private static final Pattern PERIOD = Pattern.compile("\\{\"freq\": ?\"([DMY]|[QYA]-DEC)\"}");

    /** The columns that hold pandas' index. */
    final List<String> index = new ArrayList<>();

    private final Map<String, Hint> hints = new HashMap<>();

    /**
     * More of a column's type.
     *
     * @param zone the clock on which its instants were meant
     * @param durationDigits for a duration, the decimal places of a second that it counts; else -1
     * @param period D, M, Q, Y or A if it counts days, months, quarters or years since 1970; else 0
     */
    record Hint(ZoneId zone, int durationDigits, char period, boolean categorical) {
        static final Hint NONE = new Hint(ZoneOffset.UTC, -1, '\0', false);
    }

    FrameMetadata(FileMetaData footer, boolean plainTypes) {
        for (KeyValue entry : footer.isSetKey_value_metadata() ? footer.getKey_value_metadata() : List.<KeyValue>of()) {
            if (entry.getKey().equals("pandas") && entry.isSetValue()) {
                readIndex(entry.getValue());
            } else if (entry.getKey().equals("ARROW:schema") && entry.isSetValue() && !plainTypes) {
                readHints(Base64.getDecoder().decode(entry.getValue()));
            }
        }
    }

    Hint hint(String column) {
        return hints.getOrDefault(column, Hint.NONE);
    }

    /** An index that only counts the rows is described by an object, and has no column. */
    private void readIndex(String json) {
        try (JsonParser parser = new JsonFactory().createParser(ObjectReadContext.empty(), json)) {
            parser.nextToken();
            for (String key = parser.nextName(); key != null; key = parser.nextName()) {
                if (parser.nextToken() == JsonToken.START_ARRAY && key.equals("index_columns")) {
                    while (parser.nextToken() != JsonToken.END_ARRAY) {
                        if (parser.hasToken(JsonToken.VALUE_STRING)) {
                            index.add(parser.getString());
                        }
                        parser.skipChildren();
                    }
                    return;
                }
                parser.skipChildren();
            }
        }
    }

    private void readHints(byte[] message) {
        ByteBuffer bytes = ByteBuffer.wrap(message);
        // The message follows its length, before which all but the oldest writers put -1.
        bytes.position(bytes.getInt(0) == -1 ? 8 : 4);
        Schema schema = (Schema) Message.getRootAsMessage(bytes.slice()).header(new Schema());
        for (int i = 0; i < schema.fieldsLength(); i++) {
            Field field = schema.fields(i);
            String zone =
                    field.typeType() == Type.Timestamp ? ((Timestamp) field.type(new Timestamp())).timezone() : null;
            int digits = field.typeType() == Type.Duration ? 3 * ((Duration) field.type(new Duration())).unit() : -1;
            hints.put(field.name(), new Hint(zone(zone), digits, period(field), field.dictionary() != null));
        }
    }

    private static ZoneId zone(@Nullable String name) {
        try {
            return name == null ? ZoneOffset.UTC : ZoneId.of(name);
        } catch (DateTimeException e) {
            // The instants are right on any clock.
            return ZoneOffset.UTC;
        }
    }

    private static char period(Field field) {
        for (int i = 0; i < field.customMetadataLength(); i++) {
            Matcher period =
                    PERIOD.matcher(String.valueOf(field.customMetadata(i).value()));
            if (period.matches()) {
                return period.group(1).charAt(0);
            }
        }
        return '\0';
    }
}
