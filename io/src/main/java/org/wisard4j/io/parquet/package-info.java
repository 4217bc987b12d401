/**
 * Reads Parquet, one file or a folder of parts, as a grid whose cells keep their stored types.
 *
 * <p>Apache's parquet-column decodes the values and parquet-format-structures the footer. Apache's reader of whole files
 * needs Hadoop, so {@link org.wisard4j.io.parquet.Pages} hands the pages from the file to the decoder in its place.
 */
package org.wisard4j.io.parquet;
