/**
 * The hash table from address to slot that the stores of counts and of sums share. Its look-ups for a batch avoid
 * branches, so that many cache misses overlap.
 */
package org.wisard4j.memory.index;
