/** The key file. */
@org.jspecify.annotations.NullMarked
package io.throng.tokens.internal;
