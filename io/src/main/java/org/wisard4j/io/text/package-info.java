/** The readers of tables, one for each format, such as delimited text, ARFF and JSON Lines. */
package org.wisard4j.io.text;
