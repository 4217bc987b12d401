/**
 * Reads data files. {@link org.wisard4j.io.DataFiles} finds a file's format and opens it as a source of rows, and
 * {@link org.wisard4j.io.ReadOptions} overrides what it would guess.
 */
package org.wisard4j.io;
