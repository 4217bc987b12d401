/** Writes answers and facts as CSV, JSON and text, for the command line and the server. */
package org.wisard4j.io.output;
