package io.throng.model;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks what to use when the other side runs another version of the game. It goes on one constant of an enum, or on one static
 * field of a record that holds an instance of the record.
 *
 * <pre>{@code
 * enum Hat { @Fallback NONE, CAP }
 *
 * record Outfit(Hat hat, int colour) {
 *     @Fallback static final Outfit PLAIN = new Outfit(Hat.NONE, 0);
 * }
 * }</pre>
 *
 * A constant that this version lacks arrives as the enum's fallback. A component that the other version lacks is taken from the
 * record's fallback. It is always the receiver's fallback that applies, so give an enum one from its first release.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.FIELD)
public @interface Fallback {}
