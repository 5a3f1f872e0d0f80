import Lean.Data.Json.Parser
import Saltus.AutomatonChecker
import Saltus.Checker

/-! # Reading a certificate file

This part is not proved. It does not test the hash, the file name, or for unknown or repeated
fields. -/

namespace Saltus

open Lean (Json)

def field {α : Type} (json : Json) (name : String) (read : Json → Except String α) :
    Except String α := do
  (read (← json.getObjVal? name)).mapError (s!"{name}: {·}")

/-- Lean's parser would try to write out `1e99999999999`, and abort. -/
def hasExponent (text : String) : Bool := Id.run do
  let mut quoted := false
  let mut previous := ' '
  for c in text do
    if !quoted && previous.isDigit && c.toLower = 'e' then return true
    let escaped := previous = '\\'
    if c = '"' && !escaped then quoted := !quoted
    previous := if escaped then ' ' else c
  return false

def readDigit (c : Char) : Except String Nat :=
  match "0123456789abcdef".toList.idxOf? c with
  | some digit => pure digit
  | none => throw "a digit of the code is not lower-case hexadecimal"

def readCode (text : String) : Except String Code := do
  let first :: '.' :: rest@(_ :: _) := text.toList | throw "the code is not of the form d0.d1…dt"
  let d0 ← readDigit first
  let digits ← (if rest = ['0'] then [] else rest).mapM readDigit
  if canonical : Code.Canonical d0 digits then pure { d0, digits, canonical }
  else throw "the code is not in canonical form"

def readClaim (json : Json) : Except String Claim := do
  let preperiod ← field json "preperiod" Json.getNat?
  let period ← field json "period" Json.getNat?
  let saltus ← field json "saltus" Json.getNat?
  if period_pos : 0 < period then pure { preperiod, period, saltus, period_pos }
  else throw "the period is 0"

def readCriterion (json : Json) : Except String Criterion := do
  match ← field json "name" Json.getStr? with
  | "guy-smith" => pure .guySmith
  | "howse-nowakowski" => .howseNowakowski <$> field json "multiple" Json.getNat?
  | "carry-closure" => pure .carryClosure
  | _ => throw "the criterion is unknown"

def arrayOf {α : Type} (read : Json → Except String α) (json : Json) : Except String (Array α) :=
  json.getArr? >>= Array.mapM read

def readFour (json : Json) : Except String (Array Nat) := do
  let numbers ← arrayOf Json.getNat? json
  if numbers.size = 4 then pure numbers else throw "an array does not have four numbers"

/-- The automaton of a certificate's fields `next` and `accepting`. -/
def Automaton.ofTables (next : Array (Array Nat)) (accepting : Array Nat) : Automaton :=
  let flags := accepting.foldl (·.set! · true) (Array.replicate next.size false)
  ⟨fun q l => (next.getD q #[]).getD l 0, (flags.getD · false)⟩

/-- Turns the numbers of section 10.3, for an automaton of `size` states, into those of `Reader`. -/
def readHint (size : Nat) (json : Json) : Except String Split := do
  let numbers ← readFour json
  let state (i : Nat) := if numbers[i]! = size then 0 else numbers[i]! + 1
  return .sort (state 0) (state 1) (state 2) numbers[3]!

def has (json : Json) (name : String) : Bool := (json.getObjVal? name).isOk

def readAutomaton (json : Json) (game : Code) : Except String AutomatonCertificate := do
  let next ← field json "next" (arrayOf readFour)
  let accepting ← field json "accepting" (arrayOf Json.getNat?)
  if next.isEmpty || (next.flatten ++ accepting).any (next.size ≤ ·) then
    throw "AU0: a state does not exist"
  let aperiodic ← match ← field json "claim" Json.getStr? with
    | "values" => pure false
    | "aperiodic" => pure true
    | _ => throw "the claim is unknown"
  let hints ← if has json "hints" then field json "hints" (arrayOf (readHint next.size)) else pure #[]
  return { game, automaton := .ofTables next accepting, aperiodic, hints }

inductive File
  | period (certificate : Certificate)
  | automaton (certificate : AutomatonCertificate)
  | unread (reason : String)

def readFile (text : String) : Except String File := do
  if hasExponent text then throw "a number has an exponent"
  let json ← Json.parse (text.dropPrefix '\uFEFF').toString
  let game := field json "game" (·.getStr? >>= readCode)
  match ← field json "format" Json.getStr? with
  | "saltus-certificate/1" => return .period {
      game := ← game
      claim := ← field json "claim" readClaim
      criterion := ← field json "criterion" readCriterion
      values := ← field json "values" (arrayOf Json.getNat?) }
  | "saltus-automaton/1" =>
    if has json "last_heap" then return .unread "the automaton has a last_heap"
    if has json "floor" then return .unread "the automaton has a floor"
    return .automaton (← readAutomaton json (← game))
  | format => return .unread s!"the format is {format}"

end Saltus
