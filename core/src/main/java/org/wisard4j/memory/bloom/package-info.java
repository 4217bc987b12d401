/**
 * RAMs of a fixed size, as Bloom filters. {@code BloomCounters} learns; {@code BloomFilters} holds one bit for each
 * counter, set when it is above the bleaching level, and answers.
 */
package org.wisard4j.memory.bloom;
