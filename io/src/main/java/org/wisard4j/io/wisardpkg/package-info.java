/**
 * Reads and writes the JSON models of wisardpkg, through {@link org.wisard4j.io.wisardpkg.Wisardpkg}. A model that
 * wisardpkg would answer otherwise with is refused.
 */
package org.wisard4j.io.wisardpkg;
