/**
 * Settings from a file and the environment. The commands' flags define the settings, so a new flag needs no change
 * here.
 */
@org.jspecify.annotations.NullMarked
package io.throng.cli.internal.config;
