/** Reads wisardpkg's data set files, which hold packed rows of bits. */
package org.wisard4j.io.wpkds;
