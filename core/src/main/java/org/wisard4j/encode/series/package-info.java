/**
 * Numbers that describe a series of any length: its local shapes, its rhythm and its outline.
 * {@link org.wisard4j.encode.SeriesEncoder} turns them into bits. A series is indexed by channel, then by step.
 */
package org.wisard4j.encode.series;
