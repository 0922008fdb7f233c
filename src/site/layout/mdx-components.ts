import Choice from '../exercises/Choice.astro';
import Definition from '../components/Definition.astro';
import Exercise from '../exercises/Exercise.astro';
import Hint from '../exercises/Hint.astro';
import Option from '../exercises/Option.astro';
import Predict from '../exercises/Predict.astro';
import Aside from '../components/Aside.astro';
import At from '../components/At.astro';
import Contents from '../components/Contents.astro';
import ConventionExplorer from '../components/ConventionExplorer.astro';
import ConventionsTable from '../components/ConventionsTable.astro';
import Figure from '../components/Figure.astro';
import InstructionTable from '../components/InstructionTable.astro';
import Listing from '../components/Listing.astro';
import Playground from '../components/Playground.astro';
import Recap from '../components/Recap.astro';
import SwiftSymbol from '../components/SwiftSymbol.astro';
import Table from '../components/Table.astro';
import Term from '../components/Term.astro';
import TypeEncoding from '../components/TypeEncoding.astro';
import Value from '../components/Value.astro';

/** Everything a page may use without importing it. A lower-case key replaces that Markdown element. */
export const components = {
  Aside,
  At,
  Choice,
  Contents,
  Definition,
  Exercise,
  ConventionExplorer,
  ConventionsTable,
  Figure,
  InstructionTable,
  Hint,
  Listing,
  Option,
  Predict,
  Playground,
  Recap,
  SwiftSymbol,
  Term,
  TypeEncoding,
  Value,
  table: Table,
};
