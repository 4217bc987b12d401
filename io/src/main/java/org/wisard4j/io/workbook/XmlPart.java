package org.wisard4j.io.workbook;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;
import org.wisard4j.io.source.Archive;

/**
 * One XML file in an .xlsx archive. Names are compared without their namespaces, which are all that sets the strict
 * format apart.
 */
final class XmlPart implements Closeable {
    /** Aalto never reads a DTD or an external entity. */
    private static final XMLInputFactory FACTORY = new InputFactoryImpl();

    /** How a workbook writes a character that XML cannot hold. */
    private static final Pattern ESCAPE = Pattern.compile("_x([0-9A-Fa-f]{4})_");

    private final InputStream bytes;
    private final XMLStreamReader xml;

    XmlPart(Archive archive, String name) throws IOException, XMLStreamException {
        bytes = archive.open(name);
        xml = FACTORY.createXMLStreamReader(bytes);
    }

    /** Moves to the next element, and returns its name; or null at the end of the file. */
    @Nullable
    String next() throws XMLStreamException {
        return nextIn("");
    }

    /** Moves to the next element, at any depth, and returns its name; or null at the end of {@code parent}. */
    @Nullable
    String nextIn(String parent) throws XMLStreamException {
        while (xml.hasNext()) {
            int event = xml.next();
            if (event == XMLStreamConstants.START_ELEMENT) {
                return xml.getLocalName();
            }
            if (event == XMLStreamConstants.END_ELEMENT && xml.getLocalName().equals(parent)) {
                break;
            }
        }
        return null;
    }

    /** Reads to the end of the file, where its checksum is compared. */
    void finish() throws XMLStreamException {
        while (xml.hasNext()) {
            xml.next();
        }
    }

    /** An attribute of the current element, or the empty string. */
    String attribute(String name) {
        for (int i = 0, count = xml.getAttributeCount(); i < count; i++) {
            if (xml.getAttributeLocalName(i).equals(name)) {
                return xml.getAttributeValue(i);
            }
        }
        return "";
    }

    boolean isTrue(String attribute) {
        return attribute(attribute).matches("1|true");
    }

    /** The text of the current element, which has no children. */
    String text() throws XMLStreamException {
        return xml.getElementText();
    }

    /** The text of the current element, which may be in runs of several fonts. Hints at its sound are left out. */
    String richText() throws XMLStreamException {
        String parent = xml.getLocalName();
        StringBuilder text = new StringBuilder();
        boolean phonetic = false;
        for (String name = nextIn(parent); name != null; name = nextIn(parent)) {
            phonetic |= name.equals("rPh");
            if (name.equals("t") && !phonetic) {
                text.append(text());
            }
        }
        return unescape(text.toString());
    }

    static String unescape(String text) {
        if (!text.contains("_x")) {
            return text;
        }
        return ESCAPE.matcher(text)
                .replaceAll(code -> Matcher.quoteReplacement(Character.toString(Integer.parseInt(code.group(1), 16))));
    }

    @Override
    public void close() throws IOException {
        bytes.close();
    }
}
