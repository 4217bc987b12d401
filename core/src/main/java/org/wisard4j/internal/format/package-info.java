/**
 * The model file and the server's journal, as docs/model-file.md specifies them. A {@code Storable} writes itself to a
 * {@code ModelOutput}, and a static method reads it from a {@code ModelInput}, which trusts no length and knows the
 * file's version.
 */
package org.wisard4j.internal.format;
