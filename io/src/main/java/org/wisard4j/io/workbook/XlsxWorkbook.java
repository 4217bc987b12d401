package org.wisard4j.io.workbook;

import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;
import org.wisard4j.WisardException;
import org.wisard4j.io.source.Archive;
import org.wisard4j.io.source.Input;

/** An .xlsx file: the list of its sheets, and the texts and formats that their cells refer to. */
public final class XlsxWorkbook implements Workbook {
    private static final String CONTENT_TYPES = "[Content_Types].xml";
    private static final int MOST_SHEETS = 5_000;

    final Input input;
    final List<String> texts = new ArrayList<>();
    /** By the number of a cell's style. */
    final List<CellFormat> formats = new ArrayList<>();

    boolean from1904;

    /** The archive's entries by their names in lower case, as links may differ from them in case. */
    private final Map<String, String> entries = new HashMap<>();

    private final List<Sheet> sheets = new ArrayList<>();
    /** The entry of each sheet that has cells, as a chart has not, by its position. */
    private final Map<Integer, String> sheetEntries = new HashMap<>();

    private final Map<String, BitSet> computedColumns = new HashMap<>();
    private boolean awaitsCalculation;

    /** A link from one part of the archive to another. */
    private record Link(String kind, @Nullable String entry) {}

    public XlsxWorkbook(Input input, Archive archive) throws IOException {
        this.input = input;
        archive.names().forEach(name -> entries.put(key(name), name));
        try {
            String main = entryOf(links(archive, ""), "officeDocument", "workbook.xml");
            if (main == null || !key(main).endsWith(".xml")) {
                throw notAWorkbook();
            }
            Map<String, Link> links = links(archive, key(main));
            readSheets(archive, main, links);
            String shared = entryOf(links, "sharedStrings", "sharedStrings.xml");
            if (shared != null) {
                readTexts(archive, shared);
            }
            String styles = entryOf(links, "styles", "styles.xml");
            if (styles != null) {
                readFormats(archive, styles);
            }
        } catch (XMLStreamException | URISyntaxException | RuntimeException e) {
            throw damaged(e);
        }
    }

    /** Whether this is an Office document. */
    public static boolean isPackage(Archive archive) {
        return archive.names().stream().anyMatch(CONTENT_TYPES::equalsIgnoreCase);
    }

    private WisardException notAWorkbook() {
        return input.error("this is an Office file, but no .xlsx workbook; save it as .xlsx or as CSV");
    }

    /** A refusal as it is; any other failure of the parser, as damage. */
    WisardException damaged(Exception failure) {
        return failure instanceof WisardException refusal ? refusal : input.damaged(failure);
    }

    private static String key(String name) {
        return name.replace('\\', '/').replaceFirst("^/", "").toLowerCase(Locale.ROOT);
    }

    /** The links of a part, or of the archive if the part is "", by their ids. */
    private Map<String, Link> links(Archive archive, String part)
            throws IOException, XMLStreamException, URISyntaxException {
        String folder = part.substring(0, part.lastIndexOf('/') + 1);
        String list = entries.get(folder + "_rels/" + part.substring(folder.length()) + ".rels");
        Map<String, Link> links = new HashMap<>();
        if (list != null) {
            try (XmlPart xml = new XmlPart(archive, list)) {
                while (xml.next() != null) {
                    String type = xml.attribute("Type");
                    String target = xml.attribute("Target").replace('\\', '/');
                    String path = target.startsWith("/") ? target : "/" + folder + target;
                    String name = new URI(null, "", path, null).normalize().getPath();
                    Link link = new Link(type.substring(type.lastIndexOf('/') + 1), entries.get(key(name)));
                    links.put(xml.attribute("Id"), link);
                }
            }
        }
        return links;
    }

    /** The part of this kind, which some programs put in its usual place without a link. */
    private @Nullable String entryOf(Map<String, Link> links, String kind, String usualName) {
        return links.values().stream()
                .filter(link -> link.kind().equals(kind))
                .findFirst()
                .map(Link::entry)
                .orElse(entries.get(key("xl/" + usualName)));
    }

    private void readSheets(Archive archive, String main, Map<String, Link> links)
            throws IOException, XMLStreamException {
        try (XmlPart xml = new XmlPart(archive, main)) {
            if (!"workbook".equals(xml.next())) {
                throw notAWorkbook();
            }
            for (String name = xml.next(); name != null; name = xml.next()) {
                switch (name) {
                    case "workbookPr" -> from1904 |= xml.isTrue("date1904");
                    case "calcPr" -> awaitsCalculation = xml.isTrue("fullCalcOnLoad");
                    case "sheet" -> addSheet(xml, links);
                    default -> {}
                }
            }
        }
    }

    private void addSheet(XmlPart xml, Map<String, Link> links) throws XMLStreamException {
        Link link = links.get(xml.attribute("id"));
        boolean hasCells = link != null && link.kind().equals("worksheet");
        String entry = link != null && hasCells ? link.entry() : null;
        if (hasCells && (entry == null || sheetEntries.containsValue(entry))) {
            throw new XMLStreamException("a sheet has no entry of its own");
        }
        if (sheets.size() == MOST_SHEETS) {
            throw input.error("it has more than " + MOST_SHEETS + " sheets, which is the limit");
        }
        if (entry != null) {
            sheetEntries.put(sheets.size(), entry);
        }
        boolean hidden = xml.attribute("state").matches("hidden|veryHidden");
        sheets.add(new Sheet(XmlPart.unescape(xml.attribute("name")), hasCells && !hidden));
    }

    private void readTexts(Archive archive, String entry) throws IOException, XMLStreamException {
        try (XmlPart xml = new XmlPart(archive, entry)) {
            for (String name = xml.next(); name != null; name = xml.next()) {
                if (name.equals("si")) {
                    texts.add(xml.richText());
                }
            }
        }
    }

    private void readFormats(Archive archive, String entry) throws IOException, XMLStreamException {
        Map<String, CellFormat> own = new HashMap<>();
        try (XmlPart xml = new XmlPart(archive, entry)) {
            for (String list = xml.next(); list != null; list = xml.next()) {
                while (list.equals("numFmts") && xml.nextIn(list) != null) {
                    own.put(xml.attribute("numFmtId"), CellFormat.of(0, xml.attribute("formatCode")));
                }
                for (String name; list.equals("cellXfs") && (name = xml.nextIn(list)) != null; ) {
                    if (name.equals("xf")) {
                        formats.add(own.computeIfAbsent(
                                xml.attribute("numFmtId"),
                                id -> CellFormat.of(id.isEmpty() ? 0 : Integer.parseInt(id), null)));
                    }
                }
            }
        }
    }

    @Override
    public List<Sheet> sheets() {
        return sheets;
    }

    @Override
    public Cells open(int sheet) throws IOException {
        String entry = sheetEntries.get(sheet);
        return entry == null ? () -> null : new XlsxCells(this, entry);
    }

    /**
     * Whether a formula's stored 0 only stands in for its result. Programs that write formulas, as XlsxWriter does for
     * pandas, store 0 and ask for a calculation on opening; so then it does, unless the column has other results too.
     */
    boolean isPlaceholder(String entry, int column) throws IOException {
        if (awaitsCalculation && !computedColumns.containsKey(entry)) {
            try (XlsxCells cells = new XlsxCells(this, entry)) {
                computedColumns.put(entry, cells.columnsWithResults());
            }
        }
        BitSet computed = computedColumns.get(entry);
        return computed != null && !computed.get(column);
    }
}
