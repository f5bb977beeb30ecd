import { Search } from 'lucide-react';

/** Its form reads the words as `q`. */
export function SearchBox({ words }: { words: string | null }) {
  return (
    <div className="battle-search">
      <input
        key={words}
        type="search"
        name="q"
        aria-label="Search"
        placeholder="Search prompts, responses and justifications"
        defaultValue={words ?? ''}
      />
      <button className="button">
        <Search aria-hidden /> Search
      </button>
    </div>
  );
}
