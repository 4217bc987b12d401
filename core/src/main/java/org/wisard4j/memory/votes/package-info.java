/**
 * The cells of multi-pass models: a signed weight at every address, for each output, packed so that one addition sums
 * several outputs.
 */
package org.wisard4j.memory.votes;
