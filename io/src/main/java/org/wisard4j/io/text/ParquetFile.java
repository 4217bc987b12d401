package org.wisard4j.io.text;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import org.wisard4j.WisardException;
import org.wisard4j.io.ParquetConverter;
import org.wisard4j.io.grid.Grid;
import org.wisard4j.io.grid.GridSource;
import org.wisard4j.io.grid.TableRegion;
import org.wisard4j.io.source.FileSource;
import org.wisard4j.io.source.Input;
import org.wisard4j.table.ColumnType;

/** Parquet, by way of a temporary CSV file that the optional module writes. */
public final class ParquetFile {
    private ParquetFile() {}

    public static FileSource source(Input input) throws IOException {
        ParquetConverter converter = ServiceLoader.load(ParquetConverter.class)
                .findFirst()
                .orElseThrow(
                        () -> input.error(
                                "reading Parquet needs wisard4j-parquet on the class path; ./wisard adds it for a name that ends in .parquet"));
        Path csv = input.temporaryFile();
        List<String> names = new ArrayList<>();
        Map<Integer, ColumnType> types = new HashMap<>();
        try {
            for (ParquetConverter.Declared column : converter.toCsv(input.unpackedFile(), csv)) {
                if (column.type() != null) {
                    types.put(names.size(), column.type());
                }
                names.add(column.name());
            }
        } catch (WisardException e) {
            throw new WisardException(input.name + ": " + e.getMessage(), e);
        }
        input.replaceWith(csv, StandardCharsets.UTF_8);
        Grid grid = new DelimitedGrid(input, ',', DelimitedGrid.Quoting.STANDARD, 0);
        return new GridSource(input, grid, TableRegion.declared(names), types);
    }
}
