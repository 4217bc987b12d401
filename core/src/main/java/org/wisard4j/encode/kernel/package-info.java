/** The inner loops of the encoders, kept apart so that each encoder reads as its definition. */
package org.wisard4j.encode.kernel;
