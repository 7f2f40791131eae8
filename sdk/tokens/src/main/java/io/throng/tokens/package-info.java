/** What a game's backend needs to let players in. */
@org.jspecify.annotations.NullMarked
package io.throng.tokens;
