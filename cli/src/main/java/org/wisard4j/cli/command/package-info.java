/** A class for each subcommand. Each parses its options, calls the library and prints; the logic is in the library. */
package org.wisard4j.cli.command;
