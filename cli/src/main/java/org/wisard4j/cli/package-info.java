/**
 * The {@code wisard} command. {@code Main} picks the subcommand, and {@code Failures} turns an exception into a short
 * message and an exit status.
 */
package org.wisard4j.cli;
