/** WAV files, decoded by the JDK's sound reader, as series or as the lines of a recording. */
package org.wisard4j.io.sound;
