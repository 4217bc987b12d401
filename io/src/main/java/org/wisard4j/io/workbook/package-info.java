/**
 * Reads Excel workbooks. A {@link org.wisard4j.io.workbook.Workbook} gives the filled cells of its sheets as text, and
 * {@link org.wisard4j.io.workbook.SheetGrid} picks a sheet and lays them out as rows.
 *
 * <p>Apache POI reads .xls. An .xlsx file is streamed through an XML parser directly, because POI's streaming reader
 * takes several times as long, and the faster libraries refuse valid files.
 */
package org.wisard4j.io.workbook;
