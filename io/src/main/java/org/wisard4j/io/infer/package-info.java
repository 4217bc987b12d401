/** Infers from a table's first rows its header, the types of its columns, and how they write numbers and times. */
package org.wisard4j.io.infer;
