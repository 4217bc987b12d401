/**
 * ClusWiSARD's training. {@code Pools} holds the discriminators. {@code SequentialGrower} takes rows one by one, and
 * {@code BatchGrower} reaches the same result sooner for many.
 */
package org.wisard4j.classify.grow;
