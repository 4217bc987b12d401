/**
 * What all readers share: a file's bytes and lines, the guess of its format, batches of bounded size, and the limits on
 * hostile input.
 */
package org.wisard4j.io.source;
