package dev.statekit.harness.generate;

/**
 * What generated keys or IDs may hold. Each kind includes those before it.
 *
 * <pre>{@code
 * Scenarios.of(draft -> new CsvLine(draft.key() + "," + draft.id())).keys(Text.WORDS).ids(Text.WORDS);
 * }</pre>
 */
public enum Text {
    /** Keys {@code a}, {@code b} and {@code c}, and IDs such as {@code e1}. In a pack, a number follows a key. */
    PLAIN,
    /** Letters of any alphabet, and digits: {@code a} and {@code A}, {@code 7} and {@code 007}, equal hashes, long text. */
    WORDS,
    /** Also spaces, separators, loose accents and emoji, but nothing that JSON would have to escape. */
    PUNCTUATED,
    /** Also quotes, backslashes, tabs and line breaks. A key can be blank or empty. */
    ANY;

    boolean allows(int character) {
        return switch (this) {
            case PLAIN -> false;
            case WORDS -> Character.isLetterOrDigit(character);
            case PUNCTUATED -> character >= ' ' && character != '"' && character != '\\';
            case ANY -> true;
        };
    }
}
