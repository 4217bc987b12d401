/**
 * How a one-class model reads its counts: {@link org.wisard4j.classify.oneclass.Rarity} turns them into scores, {@link
 * org.wisard4j.classify.oneclass.Thresholds} says which score is too high, and {@link
 * org.wisard4j.classify.oneclass.RarityExplainer} which bits are to blame.
 */
@NullMarked
package org.wisard4j.classify.oneclass;

import org.jspecify.annotations.NullMarked;
