/** The families of models for streams: the one that adapts by itself, and sliding windows of a given length. */
package org.wisard4j.train.stream;
