/** Reads the formats that list only the values that are not 0: LIBSVM and sparse ARFF. */
package org.wisard4j.io.sparse;
