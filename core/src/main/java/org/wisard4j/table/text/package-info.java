/** What the text of a cell means, whether it comes from a file, a request or memory. */
package org.wisard4j.table.text;
