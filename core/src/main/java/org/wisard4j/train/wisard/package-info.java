/**
 * The families of counting classifiers. A design is an encoder with a way to wire RAMs to its bits. {@link
 * org.wisard4j.train.wisard.ClassifierSearch} picks a design and a tuple size by leave-one-out, which counts make exact
 * and cheap: a row's own counts are taken off. ClusWiSARD, Bloom RAMs and windows build on that choice.
 */
package org.wisard4j.train.wisard;
