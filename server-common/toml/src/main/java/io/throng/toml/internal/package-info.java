/** TOML files, whose values know where they are. */
@org.jspecify.annotations.NullMarked
package io.throng.toml.internal;
