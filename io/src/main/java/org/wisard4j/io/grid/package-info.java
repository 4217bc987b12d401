/** Tables whose cells are text: finds the rows that hold data, and parses them into typed columns. */
package org.wisard4j.io.grid;
