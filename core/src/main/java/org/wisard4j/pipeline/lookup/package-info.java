/** A whole pipeline, and its rows, in the plain terms of {@link org.wisard4j.model.lookup}. */
package org.wisard4j.pipeline.lookup;
