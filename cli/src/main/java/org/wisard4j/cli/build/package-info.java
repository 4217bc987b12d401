/** Programs that the build and the launcher run, to write shell completion and to speed up the start. */
package org.wisard4j.cli.build;
